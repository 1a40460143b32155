//! The names of values, blocks, globals and types.

use super::*;

/// Short names of values by their bytes. Most uses come soon after the definition, and then need no interning.
pub struct RecentNames(Box<[(u128, Name); 256]>);

impl Default for RecentNames {
    fn default() -> RecentNames {
        RecentNames(Box::new([(u128::MAX, Name::None); 256]))
    }
}

/// The bytes before the first that is below `-`, and their number. That is a whole name, if it is one that is known.
#[inline(always)]
fn short_name(text: &[u8]) -> Option<(u128, usize)> {
    const ONES: u128 = u128::MAX / 255;
    let bytes = u128::from_le_bytes(*text.first_chunk()?);
    let stops = bytes.wrapping_sub(ONES * u128::from(b'-')) & !bytes & ONES << 7;
    let length = stops.trailing_zeros() as usize / 8;
    (length < 16 && text[length] != b'$').then(|| (bytes & (stops ^ (stops - 1)) >> 8, length))
}

#[inline(always)]
fn recent_place(key: u128) -> usize {
    (HashIndex::mix(key as u64 ^ (key >> 64) as u64) >> 24) as usize
}

impl Parser<'_> {
    /// Takes a token that is a name with a sigil or a colon.
    pub(super) fn name(&mut self) -> Result<Name> {
        self.peek_name().inspect(|_| self.advance())
    }

    #[inline]
    pub(super) fn peek_name(&mut self) -> Result<Name> {
        match self.name_spelling() {
            [b'"', ..] => self.quoted_symbol().map(Name::Text),
            plain => Ok(self.plain_name(plain)),
        }
    }

    #[inline(always)]
    fn plain_name(&mut self, spelling: &[u8]) -> Name {
        let number = spelling.first().filter(|first| first.is_ascii_digit()).and_then(|_| cursor::number(spelling));
        match number.and_then(|number| u32::try_from(number).ok()) {
            Some(number) => Name::Number(number),
            None => Name::Text(self.module.symbols.intern(spelling)),
        }
    }

    /// Takes a name, even one of digits, as text.
    pub(super) fn name_symbol(&mut self) -> Result<Symbol> {
        let symbol = match self.name_spelling() {
            [b'"', ..] => self.quoted_symbol()?,
            plain => self.module.symbols.intern(plain),
        };
        self.advance();
        Ok(symbol)
    }

    fn quoted_symbol(&mut self) -> Result<Symbol> {
        let [_, quoted @ .., _] = self.name_spelling() else { return self.expected("a name") };
        if quoted.is_empty() {
            return self.expected("a name that is not empty");
        }
        self.check_encoding()?;
        Ok(self.module.symbols.intern(cursor::unescape(quoted)))
    }

    /// The name of a value that starts at `at`, and its length. That of a type, or one in quotes, gives none.
    #[inline(always)]
    pub(super) fn value_name(&mut self, at: usize) -> Option<(Name, usize)> {
        let key = short_name(&self.source.as_bytes()[at..]);
        if let Some((key, length)) = key
            && let (known, name) = self.recent_names.0[recent_place(key)]
            && known == key
        {
            return Some((name, length));
        }
        self.new_value_name(at, key)
    }

    #[inline(never)]
    fn new_value_name(&mut self, at: usize, key: Option<(u128, usize)>) -> Option<(Name, usize)> {
        let spelling = Some(lexer::plain_name(&self.source.as_bytes()[at..])).filter(|name| !name.is_empty())?;
        let name = self.plain_name(spelling);
        if name.symbol().is_some_and(|name| self.named_types.contains_key(&name)) {
            return None;
        }
        if let Some((key, _)) = key.filter(|key| key.1 == spelling.len()) {
            self.recent_names.0[recent_place(key)] = (key, name);
        }
        Some((name, spelling.len()))
    }
}
