export * from './call-salla-for-request';
export * from './internal-caller';
export * from './salla-sender';
export * from './service-client';
