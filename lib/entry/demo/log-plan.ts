/** Records of one version, spread evenly between two moments. */
export interface Run {
  version: number;
  /** By default, `TOPIC-value`. */
  subject?: string;
  daysAgo: [from: number, to: number];
  count: number;
  /** Top-level fields to put in place of generated ones, in the format's JSON form. `n` counts the topic's records. */
  values?: (n: number) => object;
  headers?: Record<string, string>;
}

export interface TopicPlan {
  runs: Run[];
  partitions?: number;
  config?: Record<string, string | number>;
  /** The field whose value keys the record, under version 1 of `TOPIC-key`. */
  keyedBy?: string;
  /** When records that no schema describes were written to partition 0. */
  plainDaysAgo?: number[];
}

export interface GroupPlan {
  clientIds?: string[];
  /** For each topic, how many days behind it stands. */
  behind: Record<string, number>;
}

export interface LogPlan {
  topics: Record<string, TopicPlan>;
  groups: Record<string, GroupPlan>;
}

const DAY_MS = 24 * 3600 * 1000;
const keptFor = (days: number) => ({ 'retention.ms': days * DAY_MS, 'segment.ms': DAY_MS });
const COMPACTED = { 'cleanup.policy': 'compact' };
const steady = (version: number, count = 120): TopicPlan => ({
  config: keptFor(7),
  runs: [{ version, daysAgo: [7, 0], count }],
});

/** Between 12 and 190 dollars. */
const cents = (n: number) => 1200 + ((n * 7919) % 17_800);
const order = (n: number) => ({ order_id: `ord-${10_000 + n}`, customer_id: `cus-${n % 97}`, total_cents: cents(n) });
const payment = (n: number) => ({ payment_id: `pay-${n}`, order_id: `ord-${10_000 + n}`, amount_minor: cents(n) });
const payout = (n: number, amount: number) => ({
  payout_id: `out-${n}`,
  seller_id: `sel-${n % 31}`,
  amount_cents: amount,
});
const failedWith = (exception: string) => ({
  'kafka_dlt-exception-cause-fqcn': exception,
  'kafka_dlt-original-topic': 'orders',
});
const customer = (n: number) => ({ customer_id: `cus-${n}`, email: `customer-${n}@example.com` });

const TOPICS: Record<string, TopicPlan> = {
  orders: {
    partitions: 4,
    config: keptFor(30),
    keyedBy: 'order_id',
    runs: [
      { version: 1, daysAgo: [30, 18], count: 480, values: order },
      { version: 2, daysAgo: [18, 0], count: 760, values: (n) => ({ ...order(n), amount: { long: cents(n) } }) },
    ],
  },
  payments: {
    partitions: 3,
    config: keptFor(90),
    runs: [
      { version: 1, daysAgo: [90, 55], count: 210, values: payment },
      { version: 2, daysAgo: [55, 0], count: 390, values: payment },
    ],
  },
  // A release two days ago began to write dollars, with no change to the schema.
  payouts: {
    config: keptFor(14),
    runs: [
      { version: 1, daysAgo: [14, 2], count: 900, values: (n) => payout(n, cents(n) * 10) },
      { version: 1, daysAgo: [2, 0], count: 300, values: (n) => payout(n, Math.round(cents(n) / 10)) },
    ],
  },
  shipments: {
    partitions: 2,
    config: keptFor(14),
    runs: [
      { version: 1, daysAgo: [14, 10], count: 80 },
      { version: 2, daysAgo: [10, 1], count: 180 },
      { version: 3, daysAgo: [1, 0], count: 24 },
    ],
  },
  customers: {
    partitions: 2,
    config: COMPACTED,
    keyedBy: 'customer_id',
    runs: [
      { version: 1, daysAgo: [400, 120], count: 90, values: customer },
      { version: 2, daysAgo: [120, 110], count: 8, values: customer },
      { version: 3, daysAgo: [110, 0], count: 70, values: customer },
    ],
  },
  returns: {
    config: keptFor(30),
    runs: [
      { subject: 'returns-shop.ReturnRequested', version: 1, daysAgo: [30, 0], count: 60 },
      { subject: 'returns-shop.ReturnReceived', version: 1, daysAgo: [27, 0], count: 45 },
    ],
  },
  'stock-levels': {
    config: keptFor(30),
    runs: [
      { version: 1, daysAgo: [30, 21], count: 60 },
      { version: 2, daysAgo: [21, 0], count: 140 },
    ],
  },
  products: {
    config: keptFor(365),
    runs: [
      { version: 1, daysAgo: [300, 90], count: 110 },
      { version: 2, daysAgo: [90, 0], count: 50 },
    ],
  },
  'parcel-scans': { ...steady(1, 300), partitions: 2, plainDaysAgo: [0.3] },
  'billing-dlq': {
    config: keptFor(14),
    runs: [
      {
        subject: 'orders-value',
        version: 1,
        daysAgo: [9, 8],
        count: 3,
        values: order,
        headers: failedWith('org.apache.avro.AvroTypeException'),
      },
      {
        subject: 'orders-value',
        version: 2,
        daysAgo: [0.5, 0],
        count: 11,
        values: order,
        headers: failedWith('java.lang.NullPointerException'),
      },
    ],
  },
  'parcel-tracker-dlq': { config: keptFor(14), runs: [] },
  'page-views': {
    partitions: 6,
    config: keptFor(3),
    runs: [
      { version: 1, daysAgo: [3, 2], count: 180 },
      { version: 2, daysAgo: [2, 0], count: 360 },
    ],
  },
  'audit-lines': { config: keptFor(7), runs: [], plainDaysAgo: [6, 5, 4, 3, 2, 1] },
  searches: steady(1),
  ratings: steady(1, 50),
  emails: steady(1),
  'support-tickets': steady(1, 30),
  invoices: steady(2),
  refunds: steady(1, 40),
  carts: steady(1),
  prices: steady(2),
  'courier-positions': steady(1),
};

const upToDate = (...topics: string[]) => Object.fromEntries(topics.map((topic) => [topic, 0]));

export const PRODUCTION_LOG: LogPlan = {
  topics: TOPICS,
  groups: {
    billing: { clientIds: ['billing'], behind: upToDate('orders', 'payments') },
    analytics: { clientIds: ['analytics@88'], behind: { ...upToDate('carts', 'page-views', 'searches'), orders: 0.4 } },
    'connect-lake-sink': { clientIds: ['connector-consumer-lake-sink-0'], behind: upToDate('orders') },
    warehouse: { clientIds: ['warehouse@5.5.0'], behind: upToDate('orders', 'returns') },
    'nightly-export': { behind: { orders: 21 } },
    ledger: { clientIds: ['ledger@12'], behind: upToDate('payments', 'refunds', 'payouts', 'invoices') },
    'label-printer': { clientIds: ['label-printer@0.9.4'], behind: { shipments: 3 } },
    'parcel-tracker': {
      clientIds: ['parcel-tracker@4.1.0'],
      behind: { ...upToDate('shipments', 'courier-positions'), 'parcel-scans': 0.3 },
    },
    'search-indexer': {
      clientIds: ['search-indexer@1.18.0'],
      behind: upToDate('products', 'prices', 'stock-levels', 'ratings'),
    },
    mailer: { clientIds: ['mailer@2.0.3'], behind: upToDate('customers', 'emails') },
    'console-consumer-40271': { behind: { payments: 12 } },
  },
};

/** Staging has finished the rename that production is in the middle of. */
export const STAGING_LOG: LogPlan = {
  topics: { orders: steady(2, 60), payments: steady(2, 40), invoices: steady(2, 20), carts: steady(1, 20) },
  groups: {
    billing: { clientIds: ['billing'], behind: upToDate('orders', 'payments') },
    analytics: { behind: upToDate('orders', 'carts') },
  },
};
