crate::words::phrases! {
    dashboard: "Dashboard", "总览";
    import: "Import", "导入";
    sales: "Sales", "抢购";
    shoppers: "Shoppers", "顾客";
    settings: "Settings", "设置";
    the_shop: "Shop", "店铺";
    admin_token: "Admin token", "管理员令牌";
    where_the_token_is: "Open the link that the server printed as it started, or paste the token from its data folder. Staff paste their key.", "请打开服务器启动时显示的链接，或粘贴数据文件夹中的令牌。员工请粘贴自己的密钥。";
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
    saving_after_upload: "Uploading, and then saving…", "正在上传，完成后保存…";
    picture_not_added(file, why): "“{file}” was not added. {why}", "未能添加“{file}”。{why}";
    no_room_for_a_picture(most): "A product can have {most} pictures. Remove one first.", "每件商品最多 {most} 张图片，请先移除一张。";
    not_a_web_address: "A picture’s web address starts with https://.", "图片网址应以 https:// 开头。";
    find_a_product: "Find by title or SKU", "按名称或货号查找";
    no_product_found: "Nothing published and in stock matches that.", "没有符合条件的在售商品。";
    put_first: "Put first", "设为首图";
}
