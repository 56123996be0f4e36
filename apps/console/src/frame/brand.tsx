import { Button, Group, Text } from '@mantine/core';
import mark from '../mark.svg';
import { switchLanguage, t } from '../words/language';

export const Brand = () => (
  <Group gap="xs" wrap="nowrap">
    <img src={mark} alt="" width={28} height={28} />
    <Text fw={600} size="lg">
      {t('Sanad', 'سند')}
    </Text>
  </Group>
);

export const LanguageButton = () => (
  <Button variant="default" size="xs" lang={t('ar', 'en')} onClick={switchLanguage}>
    {t('العربية', 'English')}
  </Button>
);
