import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  IgnoresReadOnly,
  IsFlag,
  IsIntInRange,
  IsItem,
  IsListOf,
  isSameSetting,
  IsText,
  Problem,
  RequirePermission,
  reviseSettings,
  SaveSettings,
  Setting,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { IsIn } from 'class-validator';
import { DataSource } from 'typeorm';
import { Desk } from '../ledger/desk';
import { Refusal } from '../refusal';
import {
  type Catalogue,
  DEFAULT_ITEM,
  type Item,
  type ItemCreated,
  ITEMS,
  type ItemSettings,
} from './catalogue';
import { loadSimilarItems } from './catalogue.store';

const KINDS = ['goods', 'bundle', 'intangible'] as const;

class ItemPath extends StorePath {
  @IsItem() item!: string;
}

class Component {
  @IsItem() item!: string;
  @IsIntInRange(1, 1_000) quantity!: number;
}

@IgnoresReadOnly('item', 'pooled', 'known_since', 'listed_at', 'item_created')
class DescribeItem extends SaveSettings {
  @Setting(IsText("A label. Salla's own replaces it at the next sweep")) sku?: string | null;
  @Setting(IsText('A label, as above', 1_000)) name?: string | null;

  @Setting(
    ApiProperty({
      enum: KINDS,
      description: 'A bundle moves its components, and an intangible item nothing',
    }),
  )
  @IsIn(KINDS)
  kind?: Item['kind'] | null;

  @Setting(IsListOf(Component, 50)) components?: Component[] | null;

  @Setting(IsFlag("Salla's word on its kind no longer counts. By default, true once `kind` is given"))
  kind_by_person?: boolean | null;
}

function faultIn(id: string, { kind, components }: ItemSettings, catalogue: Catalogue): Refusal | undefined {
  if ((kind === 'bundle') !== components.length > 0)
    return Refusal.invalid('components', 'must be given with the kind bundle, and only with it');
  const at = components.findIndex(
    ({ item }) => item === id || (catalogue.get(item)?.kind ?? 'bundle') === 'bundle',
  );
  return at < 0
    ? undefined
    : Refusal.invalid(`components.${at}.item`, 'must be a known item that is no bundle');
}

function reviseItem(id: string, changes: Readonly<DescribeItem>, catalogue: Catalogue): ItemSettings {
  const current = catalogue.get(id) ?? { version: 0, ...DEFAULT_ITEM };
  const { kind, components = kind === undefined || kind === 'bundle' ? undefined : null } = changes;
  const { settings } = reviseSettings({
    subject: `Item ${id}`,
    current,
    defaults: DEFAULT_ITEM,
    changes: { ...changes, components },
  });
  // A bundle as Salla describes it may have components that Sanad does not know, and its labels can still be saved.
  const isNewKind = !isSameSetting([settings.kind, settings.components], [current.kind, current.components]);
  const fault = isNewKind ? faultIn(id, settings, catalogue) : undefined;
  if (fault) throw fault.toProblem();
  if (kind === null) return { ...settings, kind_by_person: false };
  const isPinned = isNewKind || (kind !== undefined && changes.kind_by_person === undefined);
  return { ...settings, kind_by_person: isPinned || settings.kind_by_person };
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock/items/:item')
export class ItemsController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: Desk,
  ) {}

  @ApiOperation({ summary: "Read an item's labels, kind and components" })
  @RequirePermission('read', 'stock.move')
  @Get()
  async read(@Param() { store, item }: ItemPath): Promise<Item> {
    const [found] = await ITEMS.select(this.database.manager, store, 'AND item = $2', item);
    if (!found) throw Problem.notFound(`item ${item} in store ${store}`);
    return found;
  }

  @ApiOperation({
    summary: 'Add an item, or say what it is',
    description: `${HOW_SETTINGS_SAVE} Lines that are matched already keep their components.`,
  })
  @RequirePermission('stock.manage')
  @Put()
  describe(
    @Param() { store, item }: ItemPath,
    @Body() body: DescribeItem,
    @Write() request: WriteRequest,
  ): Promise<Item & ItemCreated> {
    return this.desk.write(store, { ...request, actor: body.actor }, async (book) => {
      await book.load([item, ...(body.components ?? []).map((component) => component.item)]);
      await loadSimilarItems(book, [item]);
      const { catalogue } = book;
      const refusal = catalogue.refuseAsNew(item);
      if (refusal) throw refusal.toProblem();
      const isNew = !catalogue.get(item);
      return {
        ...catalogue.describe(item, reviseItem(item, body, catalogue)),
        ...(isNew && { item_created: true }),
      };
    });
  }
}
