-- `id` tells this ledger from any other. `revision` rises with every write, for caches to key on.
CREATE TABLE ledger (
  only_row INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  revision BIGINT NOT NULL,
  has_all_orders BOOLEAN NOT NULL
);

-- Orders that have been placed. A `_seq` is the number of the till's change.
CREATE TABLE orders (
  id TEXT PRIMARY KEY,
  revision BIGINT NOT NULL,
  number BIGINT NOT NULL,
  state TEXT NOT NULL,
  is_paid BOOLEAN NOT NULL,
  day TEXT NOT NULL,
  placed_seq BIGINT NOT NULL,
  cancelled_seq BIGINT,
  -- Name, phone, address, note, tracking number and titles, in lower case.
  words TEXT NOT NULL
);
CREATE INDEX orders_by_number ON orders (number);
CREATE INDEX orders_by_day ON orders (day);

CREATE TABLE order_lines (
  order_id TEXT NOT NULL REFERENCES orders (id) ON DELETE CASCADE,
  order_number BIGINT NOT NULL,
  variant TEXT NOT NULL,
  handle TEXT NOT NULL,
  units BIGINT NOT NULL,
  revenue BIGINT NOT NULL,
  PRIMARY KEY (order_id, variant)
);
CREATE INDEX order_lines_by_product ON order_lines (handle, order_number, order_id);

-- Sales from before the shop. A row's fingerprint is the same in any file that has it.
CREATE TABLE history (
  fingerprint INTEGER PRIMARY KEY,
  order_name TEXT NOT NULL,
  day TEXT NOT NULL,
  handle TEXT NOT NULL,
  units BIGINT NOT NULL,
  revenue BIGINT NOT NULL
);
CREATE INDEX history_by_day ON history (day);
-- A day and a name together are one order, and sort by date.
CREATE INDEX history_by_product ON history (handle, (day || order_name)) WHERE units > 0;
CREATE INDEX history_by_order ON history ((day || order_name), handle) WHERE units > 0;

CREATE TABLE views (
  day TEXT NOT NULL,
  handle TEXT NOT NULL,
  views BIGINT NOT NULL,
  PRIMARY KEY (day, handle)
);

CREATE VIEW sales AS
  SELECT day, handle, units, revenue, placed_seq, cancelled_seq
  FROM order_lines JOIN orders ON orders.id = order_id
  UNION ALL
  SELECT day, handle, units, revenue, 0, NULL FROM history;
