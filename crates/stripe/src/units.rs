//! Stripe's minor units, which are not always ISO 4217's: it counts Icelandic krónur in
//! hundredths, and Malagasy ariary in whole ones.

const WITHOUT_DECIMALS: &str = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF";
const WITH_THREE: &str = "BHD JOD KWD OMR TND";

fn stripes_decimals(code: &str) -> u32 {
    let is_in = |list: &str| list.split(' ').any(|other| other.eq_ignore_ascii_case(code));
    match (is_in(WITHOUT_DECIMALS), is_in(WITH_THREE)) {
        (true, _) => 0,
        (_, true) => 3,
        _ => 2,
    }
}

/// `amount` has `decimals`. `None` if Stripe cannot charge exactly that.
pub fn to_stripe(amount: i64, code: &str, decimals: u32) -> Option<i64> {
    let stripes = stripes_decimals(code);
    let converted = amount * 10_i64.pow(stripes) / 10_i64.pow(decimals);
    // Of three decimals, the last must be 0.
    let is_chargeable = stripes < 3 || converted % 10 == 0;
    (is_chargeable && from_stripe(converted, code, decimals) == amount).then_some(converted)
}

pub fn from_stripe(amount: i64, code: &str, decimals: u32) -> i64 {
    amount.saturating_mul(10_i64.pow(decimals)) / 10_i64.pow(stripes_decimals(code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_keep_their_value() {
        for (code, decimals, own, stripes) in [
            ("EUR", 2, 2890, Some(2890)),
            ("JPY", 0, 1200, Some(1200)),
            ("ISK", 0, 1200, Some(120_000)),
            ("UGX", 0, 5000, Some(500_000)),
            ("HUF", 2, 1045, Some(1045)),
            ("MGA", 2, 500_000, Some(5000)),
            ("MGA", 2, 500_050, None),
            ("KWD", 3, 5120, Some(5120)),
            ("KWD", 3, 5124, None),
        ] {
            assert_eq!(to_stripe(own, code, decimals), stripes, "{code}");
            assert!(stripes.is_none_or(|amount| from_stripe(amount, code, decimals) == own));
        }
    }
}
