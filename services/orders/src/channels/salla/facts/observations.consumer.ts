import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type ObservationEvent, observations } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { Projection } from './projection';

@Controller()
export class ObservationsConsumer {
  constructor(private readonly projection: Projection) {}

  /** Arrival order decides nothing, so an observation never waits behind a dead letter. */
  @Consumes(observations, { ordered: false })
  async project(@Payload() messages: Message<ObservationEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    await this.projection.observe(
      work,
      messages.flatMap(({ body: { store_id, order_id, observation, payment }, cause }) =>
        observation || payment ? { store_id, order_id, observation, payment, cause } : [],
      ),
    );
  }
}
