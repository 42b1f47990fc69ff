//! Uploaded pictures. A name is the hash of its picture, so what is under it never changes.

use model::picture::Size;

use crate::{Ledger, Result};

impl Ledger {
    /// Without a size, it is the picture that the sizes are made from.
    pub async fn save_picture(&self, name: &str, size: Option<Size>, bytes: &[u8]) -> Result<()> {
        let insert =
            "INSERT INTO pictures (name, size, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        let insert = sqlx::query(insert).bind(name).bind(size.map_or("", Size::as_str)).bind(bytes);
        Ok(insert.execute(&self.pool).await.map(drop)?)
    }

    pub async fn picture(&self, name: &str, size: Option<Size>) -> Result<Option<Vec<u8>>> {
        let select = sqlx::query_scalar("SELECT bytes FROM pictures WHERE name = $1 AND size = $2");
        Ok(select.bind(name).bind(size.map_or("", Size::as_str)).fetch_optional(&self.pool).await?)
    }

    pub async fn picture_names(&self) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT name FROM pictures WHERE size = ''")
            .fetch_all(&self.pool)
            .await?)
    }
}
