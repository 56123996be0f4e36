import type { Permission } from '@sanad/access';
import type { Translations } from '@sanad/http';
import type { Refusal } from '@sanad/refusals';
import type { CurrentOrder } from '../fulfillment/handling/order-context';
import type { AuditStamp } from '../order/handling';
import { type OverrideCode, unknownLineRefusal, type Versioned } from '../order/request-fields';
import type { Units } from '../order/units';

/** What a command's rule may use. It reaches no database, so a model test can supply it. */
export interface RuleContext extends CurrentOrder {
  /** Who asked, why and when, under a new id at each call. */
  stamp(): AuditStamp;
}

export type HandlingList = 'hold' | 'cancel' | 'reship' | 'return';

export type CommandBody = Versioned & { override?: OverrideCode; lines?: Units };

/** Everything about one order command. Its route, permission, CLI command and console button follow from this. */
export interface CommandDefinition<Body extends CommandBody = CommandBody> {
  permission: Permission;
  /** The path under the order, to which the command is posted. */
  route: string;
  /** The console's button. */
  label: Translations;
  /** What the command does, for the console and the CLI's help. */
  description: Translations;
  /** Why the order does not allow the command now. The API lists this, and enforces it. */
  check(current: CurrentOrder): Refusal | undefined;
  /** Absent if another controller serves the route. */
  handler?: CommandHandler<Body>;
}

export interface CommandHandler<Body extends CommandBody> {
  /** The class that validates the request. The CLI takes its fields as `--set name=value`, and the console as a form. */
  body: new () => Body;
  /** The console's labels for those fields, by name. */
  fieldLabels?: Record<string, Translations>;

  /** 200 by default. */
  status?: 201;
  /** Read the store's record first, for a rule that depends on a switch that was just turned on. */
  needsCurrentStore?: true;
  /** The list of the order's handling to which this request adds an entry. A repeat that has no key is then refused. */
  addsTo?(body: Body): HandlingList | undefined;
  /** Replaces the definition's `check`, where the rule depends on the request. */
  check?(current: CurrentOrder, body: Body): Refusal | undefined;
  /** Changes the order's handling, or refuses and changes nothing. The order is recomputed afterwards. */
  apply(command: RuleContext, body: Body): Refusal | undefined;
}

/** An override passes only a refusal that allows one. */
export const unlessOverridden = (
  refusal: Refusal | undefined,
  override: OverrideCode | undefined,
): Refusal | undefined => (override && refusal?.code === 'needs_override' ? undefined : refusal);

export function applyCommand<Body extends CommandBody>(
  definition: Required<CommandDefinition<Body>>,
  command: RuleContext,
  body: Body,
): Refusal | undefined {
  const { handler } = definition;
  return (
    unknownLineRefusal(body.lines ?? [], command.context.order.lines) ??
    unlessOverridden(
      handler.check ? handler.check(command, body) : definition.check(command),
      body.override,
    ) ??
    handler.apply(command, body)
  );
}
