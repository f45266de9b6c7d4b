id: 34
