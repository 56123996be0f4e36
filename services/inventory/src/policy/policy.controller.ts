import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  IgnoresReadOnly,
  IsIntInRange,
  IsItem,
  IsListOf,
  MAX_UNITS,
  OptionalField,
  orThrow,
  Problem,
  RequirePermission,
  reviseSettings,
  SaveSettings,
  Setting,
  type SettingsChanges,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import { Type } from 'class-transformer';
import { IsIn } from 'class-validator';
import { IsLocation } from '../common/stock-fields';
import { allBalances } from '../ledger/ledger.store';
import { Policy, type Rule, ruleKey, type Terms } from '../ledger/policy';
import { POLICIES, readPolicy } from '../ledger/policy.store';
import { StockService } from '../stock/stock.service';
import { hasLocation, type StoreCopy, unknownLocation } from '../store-copy/store-copy';
import { readStoreCopy } from '../store-copy/store-copy.store';

class PolicyRule implements Rule {
  @IsItem() item!: string;
  @OptionalField(IsLocation()) location?: string;
  @OptionalField(IsIntInRange(0, MAX_UNITS)) safety_stock?: number;
  @OptionalField(IsIntInRange(-MAX_UNITS, MAX_UNITS, 'Such as for stock on its way in')) adjustment?: number;
}

@IgnoresReadOnly('created_at')
class SetPolicy extends SaveSettings implements SettingsChanges<Terms> {
  @Setting(IsIntInRange(0, MAX_UNITS, 'For each balance that has no rule')) safety_stock?: number | null;
  @Setting(IsListOf(PolicyRule, 10_000)) rules?: PolicyRule[] | null;
  @Setting(IsIntInRange(0, MAX_UNITS)) review_units?: number | null;
  @Setting(IsIntInRange(1, MAX_UNITS)) review_factor?: number | null;

  @Setting(ApiProperty({ enum: ['sell', 'refuse'], description: 'For a reservation of an unlimited item' }))
  @IsIn(['sell', 'refuse'])
  unlimited?: Terms['unlimited'] | null;
}

class VersionQuery {
  @OptionalField(IsIntInRange(0, 1e9, 'The newest by default'))
  @Type(() => Number)
  version?: number;
}

type PolicyView = Terms & Pick<Policy, 'version' | 'created_at'>;

const viewOf = ({ version, created_at, terms }: Policy): PolicyView => ({ version, created_at, ...terms });

/** A rule that the policy had already may stay although the store has lost its location. */
function faultIn(rules: Rule[], before: Rule[], store: StoreCopy): Refusal | undefined {
  const [seen, known] = [new Set<string>(), new Set(before.map(ruleKey))];
  for (const [at, rule] of rules.entries()) {
    if (rule.location && !known.has(ruleKey(rule)) && !hasLocation(store, rule.location))
      return unknownLocation(`rules.${at}.location`, rule.location);
    if (seen.has(ruleKey(rule)))
      return refuse('stock_rule_repeated', { field: `rules.${at}.item`, item: rule.item });
    seen.add(ruleKey(rule));
  }
  return undefined;
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock/policy')
export class PolicyController {
  constructor(private readonly stock: StockService) {}

  @ApiOperation({ summary: "Read a version of a store's stock policy" })
  @RequirePermission('read')
  @Get()
  async read(@Param() { store }: StorePath, @Query() query: VersionQuery): Promise<PolicyView> {
    const scope = this.stock.scope(store);
    const version = query.version ?? (await readStoreCopy(scope)).policy_version;
    const policy = await readPolicy(scope, version);
    if (!policy) throw Problem.notFound(`version ${version} of the policy`);
    return viewOf(policy);
  }

  @ApiOperation({
    summary: 'Update the stock policy, and apply it to every balance',
    description: HOW_SETTINGS_SAVE,
  })
  @RequirePermission('store.manage')
  @Put()
  update(
    @Param() { store }: StorePath,
    @Body() body: SetPolicy,
    @Write() request: WriteRequest,
  ): Promise<PolicyView> {
    return this.stock.write(store, { ...request, actor: body.actor }, async (batch, by) => {
      const { ledger } = batch;
      const { settings: terms, isChanged } = reviseSettings({
        subject: 'The stock policy',
        current: viewOf(ledger.policy),
        defaults: Policy.DEFAULT.terms,
        changes: body,
      });
      if (!isChanged) return viewOf(ledger.policy);
      orThrow(faultIn(terms.rules, ledger.policy.terms.rules, batch.store));
      ledger.policy = new Policy(++batch.store.policy_version, ledger.now, terms);
      await POLICIES.insert(batch, [ledger.policy]);
      for (const balance of await batch.balances(allBalances)) ledger.conform(balance, by);
      return viewOf(ledger.policy);
    });
  }
}
