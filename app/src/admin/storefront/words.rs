use model::content::Place;
use model::feature::Feature;

crate::words::phrases! {
    storefront: "Storefront", "店面";
    brand: "Brand", "品牌";
    own_pages: "Pages", "页面";
    features: "Features", "功能";
    preview: "Preview", "预览";
    logo: "Logo, which is also the icon", "标志（同时用作图标）";
    accent_colour: "Accent colour", "主题色";
    accent_hint: "Such as #1a7f5a. It is made darker or lighter where it would be hard to read.", "例如 #1a7f5a。不易辨认时会自动调深或调浅。";
    pick_a_colour: "Pick a colour", "选取颜色";
    type_style: "Type", "字体";
    type_modern: "Modern", "现代";
    type_classic: "Classic", "古典";
    type_rounded: "Rounded", "圆润";
    type_technical: "Technical", "硬朗";
    home_picture: "Home picture", "首页大图";
    headline: "Headline", "首页标语";
    chinese_headline: "Headline in Chinese", "中文首页标语";
    chinese_announcement: "Announcement in Chinese", "中文公告";
    contact_email: "Contact email", "联系邮箱";
    contact_phone: "Contact phone", "联系电话";
    social_links: "Social links", "社交链接";
    social_links_hint: "One web address on each line, such as instagram.com/yourshop.", "每行一个网址，例如 weibo.com/yourshop。";
    new_page: "New page", "新建页面";
    linked_from: "Linked from", "链接位置";
    web_address: "Address", "网址";
    page_text: "Text", "正文";
    chinese_page_text: "Text in Chinese", "中文正文";
    markdown_hint: "Line breaks are kept. Markdown works: # Heading, **bold**, - list, [link](https://…).", "换行会保留。支持 Markdown：# 标题、**加粗**、- 列表、[链接](https://…)。";
    add_a_picture_to_the_text: "Add a picture to the text", "在正文中插入图片";
    page_is_lost: "Its text is deleted, and its address stops working.", "正文将被删除，网址随之失效。";
    slug_taken: "Another one has this address. Choose a different one.", "此网址已被使用，请换一个。";
    new_collection: "New collection", "新建系列";
    collections_hint: "A collection shows the products with one tag. Those with a picture are on the home page.", "系列展示带有某个标签的商品，有图片的系列会显示在首页。";
    one_tag: "Tag", "标签";
    no_tags_are_left: "Give some products a new tag first.", "请先给商品添加新的标签。";
    in_the_menu: "In the menu", "显示在菜单中";
    collection_picture: "Picture", "图片";
    its_products_stay: "Its products keep their tag.", "商品及其标签不受影响。";
    switched_on: "On", "开";
    switched_off: "Off", "关";
    turn_features_on_or_off: "Turn features on or off", "开启或关闭功能";
    features_hint: "What is off has no link and no page. Nothing is deleted, and credit that shoppers have can still be spent.", "关闭的功能不再有链接和页面。数据不会删除，顾客已有的余额仍可使用。";
}

impl crate::words::Words {
    /// Each slug with its title.
    pub(super) fn usual_pages(self) -> [(&'static str, &'static str); 6] {
        let pages = [
            ("about", ["About", "关于我们"]),
            ("delivery", ["Delivery", "配送说明"]),
            ("returns", ["Returns", "退换货政策"]),
            ("privacy", ["Privacy", "隐私政策"]),
            ("terms", ["Terms", "服务条款"]),
            ("imprint", ["Imprint", "经营者信息"]),
        ];
        pages.map(|(slug, title)| (slug, self.either(title)))
    }

    pub(super) fn place(self, place: Place) -> &'static str {
        self.either(match place {
            Place::Menu => ["The menu", "菜单"],
            Place::Footer => ["The footer", "页脚"],
            Place::None => ["Nowhere", "不显示"],
        })
    }

    /// Its name, and a hint.
    pub(super) fn feature(self, feature: Feature) -> (&'static str, &'static str) {
        let (name, hint) = match feature {
            Feature::Likes => (
                ["Likes and follows", "喜欢与关注"],
                ["With profiles and a timeline.", "包括个人主页和动态。"],
            ),
            Feature::Checkins => (
                ["Check-ins", "每日签到"],
                ["A daily visit, which can earn credit.", "每日来访可获得余额。"],
            ),
            Feature::Packets => (
                ["Red packets", "红包"],
                ["Credit that a group shares by a link.", "通过链接分享余额。"],
            ),
            Feature::Prizes => (
                ["Prize draws", "抽奖"],
                ["Their tickets come from check-ins.", "抽奖券来自每日签到。"],
            ),
            Feature::Boards => (
                ["Public boards", "公开榜单"],
                ["They show how many you have sold.", "会公开显示销量。"],
            ),
            Feature::Presence => {
                (["People here", "在线人数"], ["A count on the home page.", "显示在首页。"])
            }
            Feature::Winners => (
                ["Winners’ names", "中选名单"],
                ["Their nicknames, on a sale’s page.", "在抢购页显示昵称。"],
            ),
            Feature::SecondLanguage => (
                ["Second language", "第二语言"],
                ["Shoppers choose English or Chinese.", "顾客可切换中文或英文。"],
            ),
        };
        (self.either(name), self.either(hint))
    }
}
