import { useParams } from 'wouter';

/** A part of the page's address, made safe to put in an API path. */
export const usePathParam = (name: string): string => encodeURIComponent(useParams()[name] ?? '');
