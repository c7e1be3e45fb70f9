; Asks for huge pages under a large array, which spares a random access its walk of the page table.

declare i32 @madvise(ptr, i64, i32)
declare i64 @malloc_usable_size(ptr)

define internal void @advise(ptr %items, i64 %bytes) {
  %large = icmp uge i64 %bytes, 4194304
  %there = icmp ne ptr %items, null
  %worth = and i1 %large, %there
  br i1 %worth, label %ask, label %done
ask:
  ; The advice covers the whole mapping. Were that split, realloc would have to copy.
  %address = ptrtoint ptr %items to i64
  %into = and i64 %address, 4095
  %page = sub i64 %address, %into
  %start = inttoptr i64 %page to ptr
  %usable = call i64 @malloc_usable_size(ptr %items)
  %length = add i64 %usable, %into
  call i32 @madvise(ptr %start, i64 %length, i32 14)
  br label %done
done:
  ret void
}
