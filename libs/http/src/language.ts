import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { IsOneOf, Maybe } from './fields';

export const LANGUAGES = ['en', 'ar'] as const;

export type Language = (typeof LANGUAGES)[number];

/** The same thing, said in each language. */
export type Words = Record<Language, string>;

export const IsLanguage = (): PropertyDecorator =>
  Maybe(IsOneOf(LANGUAGES, 'By default Arabic if `Accept-Language` starts with it, and else English'));

export class LanguageQuery {
  @IsLanguage() lang?: Language;
}

/** The language to answer in. The route's query must have an `IsLanguage` field named `lang`. */
export const Speaking = createParamDecorator((_data, context): Language => {
  const { query, headers } = context
    .switchToHttp()
    .getRequest<FastifyRequest<{ Querystring: LanguageQuery }>>();
  return query.lang ?? (/^ar\b/i.test(headers['accept-language'] ?? '') ? 'ar' : 'en');
});
