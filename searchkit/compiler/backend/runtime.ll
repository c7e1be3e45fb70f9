; What every compiled program shares. The offsets into %work are those of bindings.py and arrays.py.

declare ptr @realloc(ptr, i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare double @pow(double, double) #0
declare double @hypot(double, double) #0

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.abs.i64(i64, i1)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.fptosi.sat.i64.f64(double)
declare double @llvm.fabs.f64(double)
declare double @llvm.sqrt.f64(double)
declare double @llvm.floor.f64(double)
declare double @llvm.ceil.f64(double)
declare double @llvm.rint.f64(double)

; Division that rounds toward minus infinity. The divisor is not zero.
define internal {i64, i64} @divmod(i64 %a, i64 %b) alwaysinline {
  %quotient = sdiv i64 %a, %b
  %rest = srem i64 %a, %b
  %inexact = icmp ne i64 %rest, 0
  %signs = xor i64 %rest, %b
  %opposed = icmp slt i64 %signs, 0
  %adjust = and i1 %inexact, %opposed
  %step = sext i1 %adjust to i64
  %floor = add i64 %quotient, %step
  %back = and i64 %b, %step
  %modulo = add i64 %rest, %back
  %first = insertvalue {i64, i64} poison, i64 %floor, 0
  %both = insertvalue {i64, i64} %first, i64 %modulo, 1
  ret {i64, i64} %both
}

; Makes every bit of a hash depend on every other: the two halves of a 128-bit product.
define internal i64 @stir(i64 %x) alwaysinline {
  %salted = xor i64 %x, 2685821657736338717
  %wide = zext i64 %salted to i128
  %product = mul i128 %wide, 11400714819323198485
  %upper = lshr i128 %product, 64
  %both = xor i128 %product, %upper
  %mixed = trunc i128 %both to i64
  ret i64 %mixed
}

; The code for a decline. Were it a constant, each check in a hot loop would load it beforehand.
define internal preserve_mostcc i64 @leaving(i64 %why, i64 %place) cold noinline optnone {
  %code = sub i64 %why, %place
  ret i64 %code
}

; Books a change in an array's room. False if that would pass the memory limit.
define internal i1 @book(ptr %work, ptr %room.at, i64 %size, i64 %room) alwaysinline {
  %old = load i64, ptr %room.at
  %more = sub i64 %room, %old
  %bytes = mul i64 %more, %size
  %used.at = getelementptr i8, ptr %work, i64 16
  %allowed.at = getelementptr i8, ptr %work, i64 24
  %used = load i64, ptr %used.at
  %allowed = load i64, ptr %allowed.at
  %total = add i64 %used, %bytes
  %fits = icmp sle i64 %total, %allowed
  %booked = select i1 %fits, i64 %total, i64 %used
  store i64 %booked, ptr %used.at
  ret i1 %fits
}

; Gives a full array more room: twice as much while it is small, then a quarter more.
define internal preserve_mostcc i1 @grow(ptr %work, i64 %offset, i64 %size) cold noinline {
  %items.at = getelementptr i8, ptr %work, i64 %offset
  %room.at = getelementptr i8, ptr %items.at, i64 16
  %old = load i64, ptr %room.at
  %held = mul i64 %old, %size
  %small = icmp ult i64 %held, 262144
  %quarter = lshr i64 %old, 2
  %step = select i1 %small, i64 %old, i64 %quarter
  %stepped = add i64 %old, %step
  %room = add i64 %stepped, 32
  %fits = call i1 @book(ptr %work, ptr %room.at, i64 %size, i64 %room)
  br i1 %fits, label %move, label %fail
move:
  %items = load ptr, ptr %items.at
  %bytes = mul i64 %room, %size
  %some = or i64 %bytes, 1
  %moved = call ptr @realloc(ptr %items, i64 %some)
  %got = icmp ne ptr %moved, null
  br i1 %got, label %keep, label %fail
keep:
  call void @advise(ptr %moved, i64 %bytes)
  store ptr %moved, ptr %items.at
  store i64 %room, ptr %room.at
  ret i1 true
fail:
  ret i1 false
}

; Replaces an array's items with zeros. The old ones are freed first, so there is no peak.
define internal preserve_mostcc i1 @renew(ptr %work, i64 %offset, i64 %size, i64 %room) cold noinline {
  %items.at = getelementptr i8, ptr %work, i64 %offset
  %room.at = getelementptr i8, ptr %items.at, i64 16
  %fits = call i1 @book(ptr %work, ptr %room.at, i64 %size, i64 %room)
  br i1 %fits, label %swap, label %fail
swap:
  %items = load ptr, ptr %items.at
  call void @free(ptr %items)
  %bytes = mul i64 %room, %size
  %some = or i64 %bytes, 1
  %zeros = call ptr @calloc(i64 %some, i64 1)
  call void @advise(ptr %zeros, i64 %bytes)
  store ptr %zeros, ptr %items.at
  store i64 %room, ptr %room.at
  %got = icmp ne ptr %zeros, null
  ret i1 %got
fail:
  ret i1 false
}

; Memory that lasts for the whole search, or null. %head is laid out as bindings.py says.
define internal ptr @lasting(ptr %head, i64 %bytes) noinline {
entry:
  %padded = add i64 %bytes, 8
  %size = and i64 %padded, -8
  %top.at = getelementptr i8, ptr %head, i64 8
  %end.at = getelementptr i8, ptr %head, i64 16
  %top = load ptr, ptr %top.at
  %end = load ptr, ptr %end.at
  %wanted = getelementptr i8, ptr %top, i64 %size
  %fits = icmp ule ptr %wanted, %end
  br i1 %fits, label %take, label %ask
ask:
  %room = add i64 %size, 262144
  %block = call ptr @realloc(ptr null, i64 %room)
  %got = icmp ne ptr %block, null
  br i1 %got, label %link, label %fail
link:
  %older = load ptr, ptr %head
  store ptr %older, ptr %block
  store ptr %block, ptr %head
  %total.at = getelementptr i8, ptr %head, i64 24
  %before = load i64, ptr %total.at
  %total = add i64 %before, %room
  store i64 %total, ptr %total.at
  %block.end = getelementptr i8, ptr %block, i64 %room
  store ptr %block.end, ptr %end.at
  %first = getelementptr i8, ptr %block, i64 8
  br label %take
take:
  %start = phi ptr [%top, %entry], [%first, %link]
  %next = getelementptr i8, ptr %start, i64 %size
  store ptr %next, ptr %top.at
  ret ptr %start
fail:
  ret ptr null
}

; LLVM must not work these out itself: its answers can differ from the C library's in the last bit.
attributes #0 = { nobuiltin nounwind willreturn memory(none) }

!0 = !{!"branch_weights", i32 2000, i32 1}
!1 = !{}
; Three kinds of memory that never overlap: items of sequences, headers of lists, and containers.
!9 = !{!"memory"}
!2 = !{!"items", !9, i64 0}
!3 = !{!2, !2, i64 0}
!4 = !{!"headers", !9, i64 0}
!5 = !{!4, !4, i64 0}
!6 = !{!"containers", !9, i64 0}
!7 = !{!6, !6, i64 0}
