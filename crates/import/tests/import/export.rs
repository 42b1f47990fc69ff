use import::export::Sheet;
use model::catalog::{Product, Status, Variant};
use model::id::{Handle, VariantId};
use model::import::Options;

use crate::{context, problems, products};

#[test]
fn no_text_becomes_a_formula_and_all_of_it_imports_again() {
    for text in [
        "=1+1",
        "+49 30",
        "-x",
        "@a",
        "'=1",
        "'Tis",
        "007",
        "90.750",
        "1E5",
        "12-3",
        "MAR1",
        "'1E5",
        "'42",
        "1234567890123",
        "a;=1",
        "say \"hi\", 茶",
    ] {
        let (own, handle) = (text.to_owned(), Handle::trusted("-007"));
        let variant = |option: &str| Variant {
            id: VariantId::trusted("1"),
            option: option.into(),
            option_zh: own.clone(),
            sku: own.clone(),
            price: 123_456,
            available: 1000,
            picture: String::new(),
            is_uncounted: false,
            reserved: 0,
        };
        let product = Product {
            handle: handle.clone(),
            title: own.clone(),
            title_zh: own.clone(),
            description: format!("{own}\nC:\\new"),
            description_zh: String::new(),
            picture: String::new(),
            alts: Vec::new(),
            option_names: String::new(),
            option_names_zh: String::new(),
            pictures: vec!["/pictures/a.jpg".into(), "https://a.example/w_1,h_2/b.jpg".into()],
            status: Status::Archived,
            tags: vec![],
            tax: Default::default(),
            variants: vec![variant(text), variant("L")],
            sales_rank: None,
            views_rank: None,
        };
        let (mut file, context) = (Vec::new(), context());
        let mut sheet = Sheet::for_catalog(&mut file, &context).unwrap();
        sheet.add_product(&product).unwrap();
        sheet.finish().unwrap();

        assert!(file.starts_with("\u{feff}".as_bytes()));
        for record in csv::Reader::from_reader(&file[..]).records() {
            assert!(
                record.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])
                    && !["007", "90.750", "1E5", "12-3", "MAR1"].contains(&cell)),
                "{text}"
            );
        }
        let (mut edits, report) = products(&file, &Options::default());
        assert_eq!(problems(&report), [""; 0]);
        let edit = edits.remove(0);
        assert_eq!(
            (edit.handle, edit.title, edit.status),
            (handle, own.clone(), Some(Status::Archived))
        );
        assert_eq!(
            (edit.description, edit.pictures),
            (Some(product.description), Some(product.pictures))
        );
        let first = &edit.variants[0];
        assert_eq!(
            (&first.option, first.sku.as_ref(), first.price, first.stock),
            (&own, Some(&own), 123_456, 1000)
        );
    }
}
