crate::words::phrases! {
    by_ordering: "By ordering, you accept our ", "下单即表示你接受";
}
