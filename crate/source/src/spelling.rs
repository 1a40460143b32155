//! Finds the name that a misspelled one was meant to be.

/// No name of ours is near one that is longer, and the distance takes quadratic time.
const LONGEST_NAME: usize = 256;

/// The candidate that the fewest edits turn `name` into, unless it is too far off to be a slip.
pub fn nearest<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    nearest_within((name.len() / 2).max(1), name, candidates)
}

/// The nearest candidate, if it takes at most so many edits. Letter case takes none, and a swap of
/// two letters one.
pub fn nearest_within<'a>(
    most_edits: usize,
    name: &str,
    candidates: &mut dyn Iterator<Item = &'a str>,
) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_ascii_lowercase();
    let distance = |known: &&str| strsim::osa_distance(&name, &known.to_ascii_lowercase());
    let best = candidates
        .filter(|known| known.len().abs_diff(name.len()) <= most_edits)
        .min_by_key(distance)?;
    (distance(&best) <= most_edits).then_some(best)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_slip_finds_its_name_and_a_stranger_none() {
        let find = |name| nearest(name, &mut ["compile", "inspect", "opt"].into_iter());
        assert_eq!(
            [find("complie"), find("OPT"), find("translate")],
            [Some("compile"), Some("opt"), None]
        );
    }
}
