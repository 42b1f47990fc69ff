crate::words::phrases! {
    bought_together: "Often bought together", "经常一起购买";
    liked_by_followed: "Liked by people you follow", "你关注的人喜欢";
    others_are_buying: "Selling well", "大家都在买";
}
