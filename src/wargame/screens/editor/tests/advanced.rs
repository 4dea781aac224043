use super::*;

#[test]
fn a_country_is_named_painted_erased_and_undone() {
    let land = |script: &str| {
        edited(&format!("m c n Mark Enter 7 p Enter Right Enter {script}")).text("MAPFILE.DAT")
    };
    assert!(land("").ends_with("country Mark 7 0\nland 6,5 7,5\n"));
    assert!(land("m c e Enter").ends_with("land 6,5 6,5\n"));
    assert!(land("Bksp").ends_with("land 6,5 6,5\n"));
    assert!(land("m c n mark Enter Enter Esc").ends_with("land 6,5 7,5\n"));
}

#[test]
fn an_objective_is_a_city_with_a_value() {
    let map = |script: &str| {
        edited(&format!("6 m j 25 Enter Enter Up Enter {script}")).text("MAPFILE.DAT")
    };
    assert!(map("").ends_with("objective 6,5 25\n") && map("").matches("objective").count() == 1);
    assert!(!map("Bksp").contains("objective") && !map("Down 1").contains("objective"));
}

#[test]
fn aircraft_share_a_city_and_are_read_back() {
    let mut fixture = edited("6 i BackTab i i Up i");
    let army = fixture.text("MAPUNITS.DAT");
    assert_eq!(
        (army.matches("blue bomber 6,5\n").count(), army.matches("6,").count()),
        (2, 3),
        "{army}"
    );
    fixture.visit(&format!("Del Del Bksp Bksp Up 4 {SAVE_AND_LEAVE}"));
    assert_eq!(fixture.text("MAPUNITS.DAT"), army);
    fixture.visit(&format!("1 {SAVE_AND_LEAVE}"));
    assert_eq!(fixture.text("MAPUNITS.DAT").matches("blue bomber random x2\n").count(), 1);
}
