import { useParams } from 'wouter';

export const usePathParam = (name: string): string => useParams()[name] ?? '';
