import { applyDecorators, Controller, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { Permission } from '@sanad/access';
import { RequirePermission } from '@sanad/http';

/** Each route exists twice: under a store, and for the operator, over every store and what belongs to none. */
export const ROUTE_SCOPES = ['Store', 'All'] as const;

export type RouteScope = (typeof ROUTE_SCOPES)[number];

export const DiscrepancyRoutes = (scope: RouteScope, path = ''): ClassDecorator =>
  applyDecorators(
    ApiTags('discrepancies'),
    Controller(`v1/${scope === 'Store' ? 'stores/:store/' : ''}discrepancies${path}`),
  );

export const routeOf =
  (scope: RouteScope) =>
  (name: string, summary: string, permission: Permission, description?: string): MethodDecorator =>
    applyDecorators(
      ApiOperation({ operationId: `${name}Of${scope}`, summary, description }),
      RequirePermission(scope === 'All' ? 'operate' : permission),
      HttpCode(200),
      ...(scope === 'Store' ? [ApiParam({ name: 'store', type: String })] : []),
    );
