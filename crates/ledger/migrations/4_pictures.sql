-- Uploaded pictures. `size` is empty for the one that is kept for good. The others are made from it.
CREATE TABLE pictures (
    name TEXT NOT NULL,
    size TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (name, size)
);
