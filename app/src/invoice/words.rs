crate::words::phrases! {
    invoice_number(number): "Invoice {number}", "发票 {number}";
    credit_note_number(number): "Credit note {number}", "贷记单 {number}";
    credits_invoice(number, date): "Refund of invoice {number} of {date}.", "对 {date} 开具的发票 {number} 的退款。";
    dated(date): "Dated {date}", "开具日期 {date}";
    seller: "Seller", "卖方";
    buyer: "Buyer", "买方";
    tax_number_is(number): "Tax number: {number}", "税号：{number}";
    item: "Item", "项目";
    unit_price: "Each", "单价";
    amount_of_line: "Amount", "金额";
    tax_rate: "Tax rate", "税率";
    net: "Net", "不含税";
    tax: "Tax", "税额";
    gross: "Gross", "含税";
    small_business_note: "No VAT is charged, because the seller is exempt as a small business.", "卖方为免税小型企业，不收取增值税。";
}
