crate::words::phrases! {
    server: "Server", "服务器";
    public_address: "Public address", "公开网址";
    no_public_address: "The server does not know the address that shoppers use.", "服务器尚不知道顾客访问的网址。";
    how_to_set_the_address: "Links in mail and previews in chats need it. Put a proxy such as Caddy in front for HTTPS, and start the server with the address.", "邮件中的链接和聊天预览都需要它。请在前面架设 Caddy 等代理以启用 HTTPS，并在启动服务器时指定网址。";
    backups: "Backups", "备份";
    last_backup(time): "The last backup was taken at {time}.", "最近一次备份于 {time} 完成。";
    no_backup_yet: "No backup has been taken yet.", "尚未备份。";
    backed_up_otherwise: "I have backed up the databases myself", "我已自行备份数据库";
    a_rehearsal: "A rehearsal", "演练";
    has_rehearsed: "This shop has been rehearsed.", "本店已演练过。";
    no_rehearsal_yet: "This shop has not been rehearsed.", "本店尚未演练。";
    how_to_rehearse: "Run your drop on a copy first. It takes no money and sends no mail.", "先在副本上完整演练一次抢购，不会收款，也不会发送邮件。";
    rehearsed_elsewhere: "I rehearsed on another machine", "我已在另一台机器上演练";
}
