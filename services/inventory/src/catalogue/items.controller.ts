import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import {
  IsItem,
  IsListOf,
  IsText,
  IsWhole,
  Maybe,
  Needs,
  Optional,
  Problem,
  Signed,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { IsIn } from 'class-validator';
import { DataSource } from 'typeorm';
import { Desk } from '../ledger/desk';
import { Refusal } from '../refusal';
import { type Catalogue, type Item, ITEMS } from './catalogue';

const KINDS = ['goods', 'bundle', 'intangible'] as const;

class ItemPath extends StorePath {
  @IsItem() item!: string;
}

class Component {
  @IsItem() item!: string;
  @IsWhole(1, 1_000) quantity!: number;
}

class DescribeItem extends Signed {
  @Maybe(IsText("A label. Salla's own replaces it at the next sweep")) sku?: string;
  @Maybe(IsText('A label, as above')) name?: string;

  @ApiPropertyOptional({
    enum: KINDS,
    description: 'A bundle moves its components, and an intangible item nothing',
  })
  @Optional()
  @IsIn(KINDS)
  kind?: Item['kind'];

  @Maybe(IsListOf(Component, 50)) components?: Component[];
}

function faultIn(
  id: string,
  { kind, components = [] }: DescribeItem,
  catalogue: Catalogue,
): Refusal | undefined {
  if ((kind === 'bundle') !== components.length > 0)
    return Refusal.invalid('components', 'must be given with the kind bundle, and only with it');
  const at = components.findIndex(
    ({ item }) => item === id || (catalogue.get(item)?.kind ?? 'bundle') === 'bundle',
  );
  return at < 0
    ? undefined
    : Refusal.invalid(`components.${at}.item`, 'must be a known item that is no bundle');
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock/items/:item')
export class ItemsController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: Desk,
  ) {}

  @ApiOperation({ summary: "Read an item's labels, kind and components" })
  @Needs('read', 'stock.move')
  @Get()
  async read(@Param() { store, item }: ItemPath): Promise<Item> {
    const [found] = await ITEMS.select(this.database.manager, store, 'AND item = $2', item);
    if (!found) throw Problem.notFound(`item ${item} in store ${store}`);
    return found;
  }

  @ApiOperation({
    summary: 'Add an item, or say what it is',
    description:
      'A field that is left out stays as it is. Lines that are matched already keep their components.',
  })
  @Needs('stock.manage')
  @Put()
  describe(
    @Param() { store, item }: ItemPath,
    @Body() body: DescribeItem,
    @Write() request: WriteRequest,
  ): Promise<Item> {
    const { actor, kind, components = [], ...labels } = body;
    return this.desk.write(store, { ...request, actor }, async (book) => {
      await book.load([item, ...components.map((component) => component.item)]);
      const fault = faultIn(item, body, book.catalogue);
      if (fault) throw fault.toProblem();
      return book.catalogue.describe(item, {
        ...labels,
        ...(kind && { kind, components, kind_by_person: true }),
      });
    });
  }
}
