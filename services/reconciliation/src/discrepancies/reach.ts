import { applyDecorators, Controller, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { Permission } from '@sanad/access';
import { RequirePermission } from '@sanad/http';

/** Each route exists twice: under a store, and for the operator, over every store and what belongs to none. */
export const REACHES = ['Store', 'All'] as const;

export type Reach = (typeof REACHES)[number];

export const DiscrepancyRoutes = (reach: Reach, path = ''): ClassDecorator =>
  applyDecorators(
    ApiTags('discrepancies'),
    Controller(`v1/${reach === 'Store' ? 'stores/:store/' : ''}discrepancies${path}`),
  );

export const routeOf =
  (reach: Reach) =>
  (name: string, summary: string, permission: Permission, description?: string): MethodDecorator =>
    applyDecorators(
      ApiOperation({ operationId: `${name}Of${reach}`, summary, description }),
      RequirePermission(reach === 'All' ? 'operate' : permission),
      HttpCode(200),
      ...(reach === 'Store' ? [ApiParam({ name: 'store', type: String })] : []),
    );
