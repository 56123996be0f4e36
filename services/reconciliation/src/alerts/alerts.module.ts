import { Module } from '@nestjs/common';
import { Alerter } from './alerter';
import { AlertsController } from './alerts.controller';
import { AlertsStore } from './alerts.store';

@Module({ controllers: [AlertsController], providers: [AlertsStore, Alerter] })
export class AlertsModule {}
