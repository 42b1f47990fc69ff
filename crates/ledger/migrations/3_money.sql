-- One order's share of the report's takings.
CREATE TABLE order_money (
  order_id TEXT PRIMARY KEY REFERENCES orders (id) ON DELETE CASCADE,
  revision BIGINT NOT NULL,
  paid BIGINT NOT NULL,
  refunded BIGINT NOT NULL,
  unpaid BIGINT NOT NULL,
  credit BIGINT NOT NULL,
  delivery BIGINT NOT NULL
);

-- What is left at each rate after refunds. Both are 0 while the order is unpaid.
CREATE TABLE order_taxes (
  order_id TEXT NOT NULL REFERENCES orders (id) ON DELETE CASCADE,
  rate TEXT NOT NULL,
  revision BIGINT NOT NULL,
  country TEXT NOT NULL,
  net BIGINT NOT NULL,
  tax BIGINT NOT NULL,
  PRIMARY KEY (order_id, rate)
);

-- Every order is written again, and a prize then has no lines.
DELETE FROM orders;
UPDATE ledger SET has_all_orders = FALSE;
