// Runs each public method of each class named *Tests, and gives it up to two worlds with the example maps.
using System;
using System.IO;
using System.Reflection;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class Program
    {
        static int Main()
        {
            // Each runtime gets a folder of its own, so that it finds no save of another's.
            string folder = Directory.CreateDirectory("run-" + Guid.NewGuid()).FullName;
            foreach (string file in Directory.GetFiles(".", "*.tv")) File.Copy(file, Path.Combine(folder, file));
            Directory.SetCurrentDirectory(folder);

            int passed = 0, failed = 0;
            foreach (Type suite in Array.FindAll(typeof(Program).Assembly.GetTypes(), type => type.Name.EndsWith("Tests")))
                foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    if (Passes(suite, test)) passed++;
                    else failed++;
                }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return passed > 0 && failed == 0 ? 0 : 1;
        }

        static bool Passes(Type suite, MethodInfo test)
        {
            try
            {
                using (World world = Shipped(), other = Shipped())
                {
                    object[] worlds = { world, other };
                    Array.Resize(ref worlds, test.GetParameters().Length);
                    test.Invoke(null, worlds);
                }
                return true;
            }
            catch (TargetInvocationException error)
            {
                Console.Error.WriteLine($"{suite.Name}.{test.Name}: {error.InnerException}");
                return false;
            }
        }
    }
}
