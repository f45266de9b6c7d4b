id: 27
