import { EmbeddedBus, KafkaBus } from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';

/** The bus of a running Sanad, to write to as an outside system would. */
export const openBus = async (sanad) =>
  sanad.bus === 'embedded'
    ? EmbeddedBus.open(sanad.databaseUrl('bus'), createLogger('silent'))
    : new KafkaBus([sanad.env.KAFKA_BROKERS], createLogger('silent'));
