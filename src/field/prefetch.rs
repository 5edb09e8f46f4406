//! A horde's data are not in the cache. Asked for a little ahead, they arrive while others are seen to.

/// How many agents ahead that is.
pub(crate) const AHEAD: usize = 8;
/// The data of fewer agents than this stay in the cache.
#[cfg(feature = "game")]
pub(crate) const OUTGROWS_CACHE: usize = 1000;

const CACHE_LINE: usize = 64;

/// Starts all of `value` on its way to the cache, and does not wait for it.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    let (first, size) = (std::ptr::from_ref(value).cast::<u8>(), size_of_val(value));
    for line in 0..size.div_ceil(CACHE_LINE) {
        branches::prefetch_read_data::<_, 0>(first.wrapping_add(line * CACHE_LINE));
    }
    if size > align_of_val(value) {
        branches::prefetch_read_data::<_, 0>(first.wrapping_add(size - 1));
    }
}

/// The index may be out of bounds.
#[inline(always)]
pub(super) fn prefetch_item<T>(items: &[T], at: usize) {
    branches::prefetch_read_data::<_, 0>(items.as_ptr().wrapping_add(at));
}

/// The items at `cell`, and in the rows above and below it, given an item for each cell of `area`.
#[cfg(feature = "game")]
#[inline(always)]
pub(crate) fn prefetch_round<T>(items: &[T], area: super::Area, cell: super::Cell) {
    let (Some(middle), stride) = (area.index(cell), area.width() as usize) else { return };
    for at in [middle.wrapping_sub(stride), middle, middle + stride] {
        prefetch_item(items, at);
    }
}
