import { isReason, type RefusalParams, refusalText } from '@sanad/refusals';
import { language } from '../words/language';
import { Detail } from './text';

interface RefusalReasonProps {
  reason?: string;
  params?: object;
  /** The API's English message, for a refusal that names no reason. */
  detail: string | null;
}

export function RefusalReason({ reason, params = {}, detail }: RefusalReasonProps) {
  if (!isReason(reason)) return <Detail>{detail}</Detail>;
  return (
    <div className="detail">
      <bdi>{refusalText(reason, params as RefusalParams, language)}</bdi>
    </div>
  );
}
