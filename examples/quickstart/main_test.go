package main

func Example() {
	main()
	// Output:
	// sent a job; restarting
	// worked the job for ada@example.com
}
