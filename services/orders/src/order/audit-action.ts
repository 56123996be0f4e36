export type AuditAction = string;
