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
  orThrow,
  Problem,
  RequirePermission,
  reviseSettings,
  SaveSettings,
  Setting,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import { IsIn } from 'class-validator';
import {
  type Catalog,
  DEFAULT_ITEM,
  type Item,
  type ItemCreated,
  type ItemSettings,
} from '../catalog/catalog';
import { ITEMS, loadSimilarItems } from '../catalog/catalog.store';
import { StockService } from '../stock/stock.service';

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

  @Setting(IsFlag('Keeps this kind, whatever Salla reports. By default, true once `kind` is given'))
  kind_by_person?: boolean | null;
}

function faultIn(id: string, { kind, components }: ItemSettings, catalog: Catalog): Refusal | undefined {
  if ((kind === 'bundle') !== components.length > 0)
    return refuse('bundle_components_mismatch', { field: 'components' });
  const at = components.findIndex(
    ({ item }) => item === id || (catalog.get(item)?.kind ?? 'bundle') === 'bundle',
  );
  return at < 0 ? undefined : refuse('bundle_component_invalid', { field: `components.${at}.item` });
}

function reviseItem(id: string, changes: Readonly<DescribeItem>, catalog: Catalog): ItemSettings {
  const current = catalog.get(id) ?? { version: 0, ...DEFAULT_ITEM };
  const { kind, components = kind === undefined || kind === 'bundle' ? undefined : null } = changes;
  const { settings } = reviseSettings({
    subject: `Item ${id}`,
    current,
    defaults: DEFAULT_ITEM,
    changes: { ...changes, components },
  });
  // A bundle as Salla describes it may have components that Sanad does not know, and its labels can still be saved.
  const isNewKind = !isSameSetting([settings.kind, settings.components], [current.kind, current.components]);
  if (isNewKind) orThrow(faultIn(id, settings, catalog));
  if (kind === null) return { ...settings, kind_by_person: false };
  const isPinned = isNewKind || (kind !== undefined && changes.kind_by_person === undefined);
  return { ...settings, kind_by_person: isPinned || settings.kind_by_person };
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock/items/:item')
export class ItemsController {
  constructor(private readonly stock: StockService) {}

  @ApiOperation({ summary: "Read an item's labels, kind and components" })
  @RequirePermission('read', 'stock.move')
  @Get()
  async read(@Param() { store, item }: ItemPath): Promise<Item> {
    const found = await ITEMS.get(this.stock.scope(store), 'item', item);
    if (!found) throw Problem.of('stock_item_not_found', { item });
    return found;
  }

  @ApiOperation({
    summary: 'Add or update an item',
    description: `${HOW_SETTINGS_SAVE} Lines that are matched already keep their components.`,
  })
  @RequirePermission('stock.manage')
  @Put()
  describe(
    @Param() { store, item }: ItemPath,
    @Body() body: DescribeItem,
    @Write() request: WriteRequest,
  ): Promise<Item & ItemCreated> {
    return this.stock.write(store, { ...request, actor: body.actor }, async (batch) => {
      await batch.load([item, ...(body.components ?? []).map((component) => component.item)]);
      await loadSimilarItems(batch, [item]);
      const { catalog } = batch;
      orThrow(catalog.refuseAsNew(item));
      const isNew = !catalog.get(item);
      return {
        ...catalog.describe(item, reviseItem(item, body, catalog)),
        ...(isNew && { item_created: true }),
      };
    });
  }
}
