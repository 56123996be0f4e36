import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  Idempotency,
  IsId,
  IsText,
  OptionalField,
  requireBinding,
  RequirePermission,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { Acknowledgements } from './acknowledgements';
import { IsOperationKey } from './relocation-requests';
import { type RelocationView, showRelocation } from './relocation-view';

class Acknowledge {
  @IsOperationKey("The relocation's") operation_key!: string;
  @IsId('The id that the system is registered under') system!: string;
  @OptionalField(IsText('Its own, such as the number of its stock transfer')) reference?: string;
}

@ApiTags('relocations')
@Controller('v1/stores/:store/relocations/acknowledgements')
export class AcknowledgementsController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly acknowledgements: Acknowledgements,
  ) {}

  @ApiOperation({ summary: 'Say that a system has booked a move. A repeat changes nothing' })
  @RequirePermission('relocations.acknowledge')
  @Post()
  @HttpCode(200)
  byApi(
    @Param() { store }: StorePath,
    @Body() { operation_key, system, reference }: Acknowledge,
    @Write() request: WriteRequest,
  ): Promise<RelocationView> {
    requireBinding(request.caller, 'systems', system);
    return this.idempotency.run(request, async (work) =>
      showRelocation(
        work.manager,
        await this.acknowledgements.acknowledge(work, store, {
          operation_key,
          system,
          reference: reference ?? null,
        }),
      ),
    );
  }
}
