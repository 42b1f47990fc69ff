-- `1001.0`, as a spreadsheet may save it, is order 1001.
UPDATE history SET order_name = substr(order_name, 1, length(order_name) - 2) WHERE order_name LIKE '%.0';
