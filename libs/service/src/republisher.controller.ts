import { Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { StorePath, Write, type WriteRequest } from '@sanad/http';
import { Republisher, type RepublishProgress } from './republisher';

/** For the gateway, which asks every owner. */
@ApiExcludeController()
@Controller('internal/stores/:store/republication')
export class RepublisherController {
  constructor(private readonly republisher: Republisher) {}

  @Post()
  async start(
    @Param() path: StorePath,
    @Write() { cause }: WriteRequest,
  ): Promise<{ progress: RepublishProgress | null }> {
    await this.republisher.start(path.store, cause);
    return this.read(path);
  }

  @Get()
  async read(@Param() { store }: StorePath): Promise<{ progress: RepublishProgress | null }> {
    return { progress: await this.republisher.progress(store) };
  }
}
