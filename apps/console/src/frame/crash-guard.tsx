import { Button } from '@mantine/core';
import { Component, type ReactNode } from 'react';
import { Notice } from '../parts/text';
import { t } from '../words/language';

/** The usual cause is an upgrade: this tab asks for a script that the gateway no longer has. */
export class CrashGuard extends Component<{ children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError() {
    return { hasCrashed: true };
  }

  override render() {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <Notice tone="bad" role="alert">
        {t(
          'This page could not be shown. Sanad may have been upgraded.',
          'تعذّر عرض هذه الصفحة. ربما حُدِّث سند.',
        )}{' '}
        <Button variant="default" size="xs" onClick={() => location.reload()}>
          {t('Reload', 'أعد التحميل')}
        </Button>
      </Notice>
    );
  }
}
