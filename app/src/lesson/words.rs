crate::words::phrases! {
    all_lessons: "All lessons", "全部课程";
    the_problem: "The problem", "问题";
    try_it: "Try it", "动手试试";
    go_and_try: "Go and try", "去试试";
    the_usual_mistake: "The usual mistake", "常见错误";
    the_real_source: "The source that is running", "正在运行的源码";
}
