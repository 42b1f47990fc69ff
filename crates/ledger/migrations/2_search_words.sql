-- `words` now has SKUs too, and no accents or signs. This has every order written again.
UPDATE orders SET revision = 0;
UPDATE ledger SET has_all_orders = FALSE;
