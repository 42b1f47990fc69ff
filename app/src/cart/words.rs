crate::words::phrases! {
    cart: "Cart", "购物车";
    cart_is_empty: "Your cart is empty.", "购物车是空的。";
    one_more(title): "One more: {title}", "增加一件：{title}";
    one_fewer(title): "One fewer: {title}", "减少一件：{title}";
    remove: "Remove", "移除";
    each(price): "{price} each", "单价 {price}";
    price_was(price): "The price has changed: it was {price}.", "价格有变动，原为 {price}。";
    more_than_stock(units, left): " You now have {units} in it, but the shop has only {left}.", "购物车中有 {units} 件，但库存只有 {left} 件。";
    check_out: "Check out", "去结算";
    checkout: "Checkout", "结算";
    change_cart: "Change cart", "修改购物车";
    cart_awaits_payment: "What you checked out is held for you, and is not paid yet.", "你已结算的商品保留中，尚未付款。";
    pay_or_change_it: "Pay or change it", "去付款或修改";
    order_and_pay: "Place order with obligation to pay", "提交订单（须付款）";
    place_order: "Place order", "提交订单";
}
