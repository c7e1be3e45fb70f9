; The part of CPython's C API through which compiled code calls out. An object is its address.

declare i64 @PyBool_FromLong(i64)
declare i64 @PyLong_FromLongLong(i64)
declare i64 @PyFloat_FromDouble(double)
declare i64 @PyUnicode_FromKindAndData(i32, ptr, i64)
declare i64 @PyBytes_FromStringAndSize(ptr, i64)
declare i64 @PyTuple_New(i64)
declare i32 @PyTuple_SetItem(i64, i64, i64)
declare i64 @PySequence_List(i64)
declare i64 @PyObject_Call(i64, i64, i64)
declare i64 @PyObject_CallNoArgs(i64)
declare i64 @PyObject_Type(i64)
declare i32 @PyObject_IsTrue(i64)
declare i64 @PyLong_AsLongLongAndOverflow(i64, ptr)
declare double @PyFloat_AsDouble(i64)
declare i64 @PyUnicode_GetLength(i64)
declare i64 @PyUnicode_AsUCS4(i64, ptr, i64, i32)
declare ptr @PyBytes_AsString(i64)
declare i32 @PyErr_ExceptionMatches(i64)
declare void @PyErr_Clear()
declare void @Py_IncRef(i64)
declare void @Py_DecRef(i64)

@calls = internal global i64 0

; Now and then, or if it %must, calls %idle: a Python function that does nothing, so that other
; threads and signal handlers get a turn. False if one of those has raised.
define internal i1 @give_way(i64 %idle, i1 %must) noinline {
  %before = load i64, ptr @calls
  %calls = add i64 %before, 1
  store i64 %calls, ptr @calls
  %since = and i64 %calls, 63
  %round = icmp eq i64 %since, 0
  %due = or i1 %round, %must
  br i1 %due, label %yield, label %done
yield:
  %nothing = call i64 @PyObject_CallNoArgs(i64 %idle)
  call void @Py_DecRef(i64 %nothing)
  %returned = icmp ne i64 %nothing, 0
  ret i1 %returned
done:
  ret i1 true
}

; Calls, and lets go of the arguments.
define internal i64 @call_out(i64 %function, i64 %arguments) noinline {
  %answer = call i64 @PyObject_Call(i64 %function, i64 %arguments, i64 0)
  call void @Py_DecRef(i64 %arguments)
  ret i64 %answer
}
