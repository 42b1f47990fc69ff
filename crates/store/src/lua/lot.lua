-- What a sale offers, and what it is called.
-- @include clock

-- A lot is the units of one variant. A drop has hundreds, so they are read only when all are needed.
local function lots_of(sale)
  if not sale.lots then
    sale.lots = {}
    for i, variant in ipairs(cjson.decode(redis.call('HGET', key.sale(sale.id), 'variants'))) do
      sale.lots[i] = { variant = variant }
    end
  end
  return sale.lots
end

-- Its own title and picture, or else those of its first product.
local function label_of(sale)
  local label = sale.handle and cjson.decode(redis.call('HGET', key.product(sale.handle), 'label')) or { handle = sale.id }
  if sale.title then
    label.title, label.title_zh = sale.title, nil
  end
  label.picture = sale.picture or label.picture
  return label
end

-- The lots that could serve a claim or a ticket.
local function lots_for(sale, request)
  if request.variant == 'any' then
    return lots_of(sale)
  end
  sale.chosen = sale.chosen or {}
  if request.variant and not sale.chosen[request.variant] then
    local price = redis.call('HGET', key.sale(sale.id), request.variant .. ':price')
    sale.chosen[request.variant] = price and { { variant = request.variant, price = tonumber(price) } }
  end
  return sale.chosen[request.variant] or {}
end

-- False while its variant is removed, or its product is not published. A draft that the drop is to
-- publish is offered, though nobody sees it before the opening. Also gives the lot its label and tax class.
local function is_offered(sale, lot)
  if not lot.label then
    local hidden, removed
    lot.label, hidden, removed, lot.tax = unpack(redis.call('HMGET', key.variant(lot.variant), 'label', 'hidden', 'removed', 'tax'))
    lot.is_draft = hidden == '1' and removed ~= '1' and redis.call('HEXISTS', key.sale(sale.id), lot.variant .. ':draft') == 1
      and redis.call('HGET', key.product(cjson.decode(lot.label).handle), 'status') == 'draft'
    lot.is_offered = hidden ~= '1' or lot.is_draft
  end
  return lot.is_offered
end

-- Nil for a piece that is still a secret.
local function shown_label(sale, lot)
  is_offered(sale, lot)
  local is_secret = (now < sale.opens_at or sale.opens_at == sale.closes_at) and redis.call('HEXISTS', key.sale(sale.id), lot.variant .. ':draft') == 1
  return not (is_secret and (lot.is_draft or not lot.is_offered)) and cjson.decode(lot.label) or nil
end

local function is_any_offered(sale, lots)
  for _, lot in ipairs(lots) do
    if is_offered(sale, lot) then
      return true
    end
  end
  return false
end
