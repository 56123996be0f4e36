import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  Idempotency,
  IsId,
  IsText,
  OptionalField,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import {
  addReferences,
  MAX_REFERENCE_LENGTH,
  type Reference,
  SUBJECT_TYPES,
} from '../../order/references.store';
import {
  findSubject,
  listReferences,
  removeReference,
  searchReferences,
  type Subject,
} from './reference-lists.store';

const MAX_FOR_ONE_SUBJECT = 100;

const SYSTEM = 'Such as `erp`';
const TYPE = 'Such as `sales_order`';
const ITS_ID = 'Its id in that system';

class Named {
  @IsId(SYSTEM) system!: string;
  @IsId(TYPE) type!: string;
  @IsText(ITS_ID, MAX_REFERENCE_LENGTH) id!: string;
}

class AddReference extends Named implements WithActor {
  @OptionalField(IsText('Who adds it, for the record. `api` by default')) actor?: string;
}

class Search extends PageQuery {
  @IsText(`${ITS_ID}. Case, spaces, dashes and leading zeros do not matter`, MAX_REFERENCE_LENGTH)
  id!: string;
  @OptionalField(IsId(SYSTEM)) system?: string;
  @OptionalField(IsId(TYPE)) type?: string;
}

class SubjectPath extends StorePath {
  @IsId("The order's, shipment's or refund's id") subject!: string;
}

const show = ({ system, type, id, subject_type, subject_id, order_id, actor }: Reference) => ({
  system,
  type,
  id,
  subject: { type: subject_type, id: subject_id },
  order_id,
  actor,
});

export type ReferenceView = ReturnType<typeof show>;

async function listOf(manager: EntityManager, subject: Subject): Promise<Page<ReferenceView>> {
  return { data: (await listReferences(manager, subject)).map(show), next_cursor: null };
}

/** The same three routes under orders, shipments and refunds. */
function controllerFor(subject_type: Reference['subject_type']) {
  async function find(manager: EntityManager, { store, subject }: SubjectPath): Promise<Subject> {
    const found = await findSubject(manager, store, subject_type, subject);
    if (!found) throw Problem.notFound(`${subject_type} ${subject}`);
    return found;
  }

  @ApiTags('references')
  @Controller(`v1/stores/:store/${subject_type}s/:subject/references`)
  class SubjectReferences {
    constructor(
      readonly database: DataSource,
      readonly idempotency: Idempotency,
    ) {}

    @ApiOperation({
      operationId: `${subject_type}References`,
      summary: `List the ${subject_type}'s references in other systems`,
    })
    @RequirePermission('read')
    @Get()
    async list(@Param() path: SubjectPath): Promise<Page<ReferenceView>> {
      return listOf(this.database.manager, await find(this.database.manager, path));
    }

    @ApiOperation({
      operationId: `${subject_type}AddReference`,
      summary: `Add a reference to the ${subject_type}. A repeat changes nothing`,
    })
    @RequirePermission('references.write')
    @Post()
    add(
      @Param() path: SubjectPath,
      @Body() { actor = 'api', ...named }: AddReference,
      @Write() request: WriteRequest,
    ): Promise<ReferenceView> {
      return this.idempotency.run(request, async ({ manager }) => {
        const reference = { ...(await find(manager, path)), ...named, actor };
        await addReferences(manager, [reference]);
        if ((await listOf(manager, reference)).data.length > MAX_FOR_ONE_SUBJECT)
          throw Problem.of('reference_limit_reached', { limit: MAX_FOR_ONE_SUBJECT });
        return show(reference);
      });
    }

    @ApiOperation({
      operationId: `${subject_type}RemoveReference`,
      summary: `Remove a reference from the ${subject_type}`,
    })
    @RequirePermission('references.write')
    @Delete()
    @HttpCode(200)
    remove(
      @Param() path: SubjectPath,
      @Query() { system, type, id }: Named,
      @Write() request: WriteRequest,
    ): Promise<Page<ReferenceView>> {
      return this.idempotency.run(request, async ({ manager }) => {
        const subject = await find(manager, path);
        await removeReference(manager, { ...subject, system, type, id });
        return listOf(manager, subject);
      });
    }
  }
  return SubjectReferences;
}

@ApiTags('references')
@Controller('v1/stores/:store/references')
class ReferencesController {
  constructor(private readonly database: DataSource) {}

  @ApiOperation({ summary: 'Find the orders, shipments and refunds that another system knows by this id' })
  @RequirePermission('read')
  @Get()
  async search(@Param() { store }: StorePath, @Query() query: Search): Promise<Page<ReferenceView>> {
    const afterSeq = fromCursor(query.cursor, /^\d{1,18}$/) ?? '0';
    const rows = await searchReferences(this.database.manager, store, query, afterSeq);
    return toPage(rows, query.limit, ({ seq }) => seq, show);
  }
}

export const REFERENCE_CONTROLLERS = [ReferencesController, ...SUBJECT_TYPES.map(controllerFor)];
