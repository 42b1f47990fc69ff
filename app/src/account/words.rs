crate::words::phrases! {
    account: "Account", "账号";
    account_name: "Account name", "账号名";
    sign_in: "Sign in", "登录";
    register: "Register", "注册";
    password: "Password", "密码";
    current_password: "Current password", "当前密码";
    new_password: "New password", "新密码";
    password_rule(fewest): "At least {fewest} characters.", "至少 {fewest} 个字符。";
    what_follows_you: "Your cart, orders and holds come with you, and are there on any device.", "购物车、订单和保留的商品都会并入账号，在任何设备上都能看到。";
    no_account_yet: "No account yet? Register", "还没有账号？去注册";
    have_an_account: "Have an account? Sign in", "已有账号？去登录";
    signed_in_as: "Signed in as", "当前账号：";
    sign_out: "Sign out", "退出登录";
    sign_out_everywhere: "Sign out on every device", "在所有设备上退出";
    change_password: "Change password", "修改密码";
    others_are_signed_out: "This signs you out on every other device.", "修改后，其他设备都会退出登录。";
    password_changed: "Your password has been changed.", "密码已修改。";
    download_my_data: "Download my data", "下载我的数据";
    delete_my_account: "Delete my account", "注销账号";
    what_is_deleted: "This cannot be undone. Your cart, holds, places on waiting lists, email address and reminders are given up. Orders stay in the shop’s books without your name, phone or address. A paid one keeps those until it is sent, and an invoice keeps your name and address, as tax law asks. Collect or cancel any other first.", "此操作无法撤销。购物车、保留的商品、候补名额、邮箱和提醒都会清除。订单会留在店铺账目中，但不再含有你的姓名、电话和地址。已付款的订单会保留这些信息直到发货；按税法要求，已开具的发票会保留你的姓名和地址。其他订单请先取货或取消。";
}
