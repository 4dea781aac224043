use board_warfare::internals::testing::legions::book;

#[test]
fn shipped() {
    let book = book();
    for design in &book.designs {
        println!("{} {}", design.name, design.formation.price(&book));
    }
}
