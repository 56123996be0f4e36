import type { JobStatus, SystemStatus } from '@sanad/contracts/api';
import { useRead } from '../api/use-read';
import { Page, Section } from '../parts/layout';
import { Empty, Loaded } from '../parts/loaded';
import { type Column, Rows } from '../parts/rows';
import { Detail, Ltr, Tag, When } from '../parts/text';
import { t } from '../words/language';
import type { Tone } from '../words/state-words';
import { termOrItself } from '../words/terms';

type Service = SystemStatus['services'][number];
type ServiceJob = JobStatus & { service: string };

const JOB_STATES: Record<JobStatus['state'], [label: string, tone: Tone]> = {
  running: [t('Running', 'تعمل'), 'good'],
  waiting: [t('Waiting', 'تنتظر'), 'warn'],
  failing: [t('Failing', 'تفشل'), 'bad'],
  stuck: [t('Stuck', 'عالقة'), 'bad'],
};

const faultOf = (service: Service): string | null =>
  'error' in service
    ? service.error
    : (service.unready ?? service.outbox.stalled ?? service.consumer?.stalled ?? null);

const SERVICE_COLUMNS: Column<Service>[] = [
  [t('Service', 'الخدمة'), ({ name }) => termOrItself(name)],
  [
    t('State', 'الحالة'),
    (service) =>
      faultOf(service) === null ? (
        <Tag tone="good">{t('Ready', 'جاهزة')}</Tag>
      ) : (
        <Tag tone="bad">{t('Not ready', 'غير جاهزة')}</Tag>
      ),
  ],
  [t('Cause', 'السبب'), (service) => <Detail>{faultOf(service)}</Detail>],
];

const JOB_COLUMNS: Column<ServiceJob>[] = [
  [t('Service', 'الخدمة'), ({ service }) => termOrItself(service)],
  [t('Job', 'المهمة'), ({ name }) => <Ltr>{name}</Ltr>],
  [t('State', 'الحالة'), ({ state }) => <Tag tone={JOB_STATES[state][1]}>{JOB_STATES[state][0]}</Tag>],
  [t('Since', 'منذ'), ({ since }) => since && <When at={since} />],
  [t('Set aside', 'المُنحّى جانبًا'), ({ set_aside }) => set_aside, 'figure'],
  [t('Cause', 'السبب'), ({ cause }) => <Detail>{cause}</Detail>],
];

function jobsToShow({ services, jobs }: SystemStatus): ServiceJob[] {
  return [...services, { name: 'gateway', jobs }]
    .flatMap((owner) => ('jobs' in owner ? owner.jobs.map((job) => ({ ...job, service: owner.name })) : []))
    .filter(({ state, set_aside }) => state !== 'running' || set_aside > 0);
}

export default function StatusPage() {
  const status = useRead('GET /v1/status', {});
  return (
    <Page
      title={t('System status', 'حالة النظام')}
      about={t(
        'Each service, and any scheduled job that is not running normally. What a job has set aside is also under "Needs attention".',
        'حالة كل خدمة، وأي مهمة مجدولة لا تعمل كالمعتاد. وما نحّته مهمة جانبًا يظهر أيضًا في «يحتاج إلى متابعة».',
      )}
    >
      <Loaded read={status}>
        {(system) => {
          const jobs = jobsToShow(system);
          return (
            <>
              <Section title={t('Scheduled jobs', 'المهام المجدولة')}>
                {jobs.length > 0 ? (
                  <Rows rows={jobs} columns={JOB_COLUMNS} />
                ) : (
                  <Empty>
                    {t(
                      'Every job is running, and has set nothing aside.',
                      'كل المهام تعمل، ولم يُنحَّ شيء جانبًا.',
                    )}
                  </Empty>
                )}
              </Section>
              <Section title={t('Services', 'الخدمات')}>
                <Rows rows={system.services} columns={SERVICE_COLUMNS} />
              </Section>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
