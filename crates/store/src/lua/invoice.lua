-- Invoices and credit notes. A number is taken in the step that saves its order, so there are no gaps.

local function next_number(kind)
  local series = kind .. '-' .. (redis.call('HGET', key.settings(), 'invoice_series') or '')
  return series .. redis.call('HINCRBY', key.document_counts(), series, 1)
end

local function issue_invoice(order, today)
  if order.invoice or order.total == 0 then
    return
  end
  local shop, name, address, tax_number, note =
    unpack(redis.call('HMGET', key.settings(), 'name', 'seller_name', 'seller_address', 'tax_number', 'invoice_note'))
  local buyer = order.details or {}
  order.invoice = {
    number = next_number('INV'),
    date = today.date,
    seller = { name = name ~= '' and name or shop or '', address = address or '', tax_number = tax_number or '', note = note or '' },
    buyer = {
      name = buyer.name, address = buyer.address, postcode = buyer.postcode, city = buyer.city,
      region = buyer.region, country = buyer.country,
    },
  }
end

-- Brings the credit notes up to `amount` in all. So a refund that fails after its note was issued,
-- and is then made again, gets no second one.
local function credit_up_to(order, amount, today)
  local notes = order.credit_notes or {}
  for _, note in ipairs(notes) do
    amount = amount - note.amount
  end
  if order.invoice and amount > 0 then
    table.insert(notes, { number = next_number('CN'), date = today.date, amount = amount })
    order.credit_notes = notes
  end
end
