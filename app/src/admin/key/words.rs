use model::staff::Scope;

crate::words::phrases! {
    staff_keys: "Staff keys", "员工密钥";
    whose_key: "Whose it is", "使用者";
    histories_show_it: "An order’s history shows this name.", "订单记录中会显示此名称。";
    what_it_may_do: "What it may do", "权限";
    scope_full: "Everything but keys", "除密钥外的一切";
    scope_orders: "See and handle orders", "查看和处理订单";
    scope_read: "Look, and change nothing", "只能查看";
    make_a_key: "Make a key", "生成密钥";
    key_is_shown_once: "Copy it now, since it is shown only once. It is used like the admin token.", "请立即复制，它只显示一次。用法与管理员令牌相同。";
    revoke: "Revoke", "吊销";
    revoke_warning: "It stops working at once, also in browsers that are signed in.", "密钥会立即失效，已登录的浏览器也一样。";
    yes_revoke: "Yes, revoke it", "确定吊销";
}

impl crate::words::Words {
    pub fn scope(self, scope: Scope) -> &'static str {
        match scope {
            Scope::Full => self.scope_full(),
            Scope::Orders => self.scope_orders(),
            Scope::Read => self.scope_read(),
        }
    }
}
