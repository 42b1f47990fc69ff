crate::words::phrases! {
    dashboard: "Dashboard", "总览";
    import: "Import", "导入";
    sales: "Sales", "抢购";
    shoppers: "Shoppers", "顾客";
    settings: "Settings", "设置";
    admin_token: "Admin token", "管理员令牌";
    where_the_token_is: "Open the link that the server printed as it started, or paste the token from its data folder.", "请打开服务器启动时显示的链接，或粘贴数据文件夹中的令牌。";
    search: "Search", "搜索";
    saved: "Saved.", "已保存。";
    nothing_yet: "Nothing to show.", "暂无内容。";
    export_csv: "Export CSV", "导出 CSV";
    product: "Product", "商品";
    price: "Price", "价格";
    units: "Units", "件数";
    status: "Status", "状态";
    upload_a_picture: "Upload a picture", "上传图片";
    picture_address: "Or a picture’s web address", "或填写图片网址";
    uploading: "Uploading…", "正在上传…";
    put_first: "Put first", "设为首图";
}
