//go:build !unix

package main

func returnToOwner(string) error { return nil }
