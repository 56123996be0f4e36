import { createParamDecorator } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import type { FastifyRequest } from 'fastify';
import { callerOf } from './caller';
import { IsOneOf, OptionalField, PreviewQuery } from './fields';

export type Language = 'en' | 'ar';

/** One text in each language. */
export type Translations = Record<Language, string>;

export const IsLanguage = (): PropertyDecorator =>
  OptionalField(
    IsOneOf(['en', 'ar'], 'By default Arabic if `Accept-Language` starts with it, and else English'),
  );

export class LanguageQuery {
  @IsLanguage() lang?: Language;
}

export class LocalizedPreviewQuery extends PreviewQuery {
  @IsLanguage() lang?: Language;
}

/** The caller, and the language in which to write the reply. */
export interface Viewer {
  caller: Caller;
  language: Language;
}

/** A public route also needs a query with `lang`, which is what validates it. */
export const CurrentViewer = createParamDecorator((_data, context): Viewer => {
  const request = context.switchToHttp().getRequest<FastifyRequest<{ Querystring: LanguageQuery }>>();
  const language =
    request.query.lang ?? (/^ar\b/i.test(request.headers['accept-language'] ?? '') ? 'ar' : 'en');
  return { caller: callerOf(request), language };
});
