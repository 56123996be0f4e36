import type { CommandsView } from '@sanad/contracts/api';
import { withWesternDigits } from '@sanad/time';
import { connectToOrder } from '../api/find-order';
import { commandTerms, type OrderCommandOptions } from './order-terms';
import { printHandling } from './handling';

type Field = NonNullable<CommandsView['commands'][number]['fields']>[number];

/** A value that is not of the field's type is sent as it was typed, so that the API names the mistake. */
function valueOf({ type }: Field, text: string): string | number | boolean {
  const digits = withWesternDigits(text);
  if (type === 'integer' && /^-?\d+$/.test(digits)) return Number(digits);
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}

/** Gives any command that the API declares for the order, so that a new one needs no code here. */
export async function giveCommand(
  commandName: string,
  orderName: string,
  options: OrderCommandOptions & { set?: [name: string, value: string][] },
): Promise<void> {
  const { api, order } = await connectToOrder(orderName, options);
  const { commands } = await api.call('GET /orders/{id}/commands', { id: order.id });
  const usable = commands.filter(({ fields }) => fields !== null);
  const command = usable.find((candidate) => candidate.command === commandName.replaceAll('-', '_'));
  if (!command?.fields)
    throw new Error(
      `The command must be one of: ${usable.map((candidate) => candidate.command).join(', ')}. The others have commands of their own`,
    );
  const { fields, route } = command;
  const values = (options.set ?? []).map(([name, text]) => {
    const field = fields.find((candidate) => candidate.name === name);
    if (field) return [name, valueOf(field, text)] as const;
    throw new Error(
      `${command.command} has no field ${name}. It has: ${fields.map((known) => known.name).join(', ') || 'none'}`,
    );
  });
  const body = { ...(await commandTerms(api, order.id, options)), ...Object.fromEntries(values) };
  // The route is known only at run time. Every declared command replies as a hold does.
  const reply = await api.call(`POST /orders/{id}/${route as 'hold'}`, { id: order.id, body });
  printHandling(reply, options, order.lines);
}
