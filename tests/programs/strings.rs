// Strings of each kind, in a function that a bare name must find.
mod shop {
    #[inline(never)]
    pub fn query(sql: &str, borrowed: &String) -> usize {
        let owned = format!("{} LIMIT 1", sql);
        let boxed: Box<str> = sql.into();
        std::thread::sleep(std::time::Duration::from_millis(20));
        owned.len() + boxed.len() + borrowed.len()
    }
}

fn main() {
    let sql = String::from("SELECT 1");
    let total: usize = (0..5).map(|_| shop::query(&sql, &sql)).sum();
    println!("{}", total);
}
