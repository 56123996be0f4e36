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
  UUID,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource, type EntityManager } from 'typeorm';
import {
  addReferences,
  MAX_REFERENCE_LENGTH,
  type Reference,
  searchKey,
  SUBJECT_TYPES,
} from '../../order/references.store';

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
  @OptionalField(IsText('Who says so, for the record. `api` by default')) actor?: string;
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

type Subject = Pick<Reference, 'store_id' | 'order_id' | 'subject_type' | 'subject_id'>;

/** Each finds the order of a subject. A refund is in the journal once it is paid, and an operation if it was asked for. */
const ORDER_OF = {
  order: 'SELECT id AS order_id FROM orders WHERE store_id = $1 AND id = $2',
  shipment: 'SELECT order_id FROM parcels WHERE store_id = $1 AND id = $2',
  refund: `SELECT order_id FROM payment_operations WHERE store_id = $1 AND kind = 'refund' AND id = $2
    UNION SELECT order_id FROM journal WHERE store_id = $1 AND kind = 'refund' AND id = $2`,
};

const OF_SUBJECT = 'store_id = $1 AND order_id = $2 AND subject_type = $3 AND subject_id = $4';

const parametersOf = ({ store_id, order_id, subject_type, subject_id }: Subject): string[] => [
  store_id,
  order_id,
  subject_type,
  subject_id,
];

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
  const rows = await manager.query<Reference[]>(
    `SELECT * FROM outside_references WHERE ${OF_SUBJECT} ORDER BY seq`,
    parametersOf(subject),
  );
  return { data: rows.map(show), next_cursor: null };
}

/** The same three routes under orders, shipments and refunds. */
function controllerFor(subject_type: Reference['subject_type']) {
  async function find(manager: EntityManager, { store, subject }: SubjectPath): Promise<Subject> {
    const canExist = subject_type !== 'refund' || UUID.test(subject);
    const [found] = canExist
      ? await manager.query<{ order_id: string }[]>(ORDER_OF[subject_type], [store, subject])
      : [];
    if (!found) throw Problem.notFound(`${subject_type} ${subject}`);
    return {
      store_id: store,
      ...found,
      subject_type,
      subject_id: subject_type === 'refund' ? subject.toLowerCase() : subject,
    };
  }

  @ApiTags('references')
  @Controller(`v1/stores/:store/${subject_type}s/:subject/references`)
  class SubjectReferences {
    constructor(
      readonly database: DataSource,
      readonly idempotency: Idempotency,
    ) {}

    @ApiOperation({ operationId: `${subject_type}References`, summary: 'List what other systems call it' })
    @RequirePermission('read')
    @Get()
    async list(@Param() path: SubjectPath): Promise<Page<ReferenceView>> {
      return listOf(this.database.manager, await find(this.database.manager, path));
    }

    @ApiOperation({
      operationId: `${subject_type}AddReference`,
      summary: 'Add one. A repeat changes nothing',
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
          throw new Problem(409, 'too_many_references', `It has ${MAX_FOR_ONE_SUBJECT} references already`);
        return show(reference);
      });
    }

    @ApiOperation({ operationId: `${subject_type}RemoveReference`, summary: 'Remove one' })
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
        const context = `DELETE FROM outside_references WHERE ${OF_SUBJECT} AND (system, type, id) = ($5, $6, $7)`;
        await manager.query(context, [...parametersOf(subject), system, type, id]);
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
  async search(
    @Param() { store }: StorePath,
    @Query() { id, system, type, cursor, limit }: Search,
  ): Promise<Page<ReferenceView>> {
    const rows = await this.database.query<(Reference & { seq: string })[]>(
      `SELECT * FROM outside_references WHERE store_id = $1 AND key = $2 AND system = coalesce($3, system)
         AND type = coalesce($4, type) AND seq > $5 ORDER BY seq LIMIT $6`,
      [store, searchKey(id), system, type, fromCursor(cursor, /^\d{1,18}$/) ?? '0', limit + 1],
    );
    return toPage(rows, limit, ({ seq }) => seq, show);
  }
}

export const REFERENCE_CONTROLLERS = [ReferencesController, ...SUBJECT_TYPES.map(controllerFor)];
